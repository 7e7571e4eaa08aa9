  - name: GetGun moves only when there is a gun to get
    bot: bot.yaml
    subtree: GetGun
    script: { GunAvailable: FS, MoveToClosestGun: S } # each leaf's results in turn: Success, Failure or Running
    expect:
      - GunAvailable:F => F
      - GunAvailable:S MoveToClosestGun:S => S

