# Tests for your bot. Run them with: btlab test spec.yaml
cases:
  - name: GetGun moves only when there is a gun to get
    bot: bot.yaml
    subtree: GetGun
    script: { GunAvailable: FS, MoveToClosestGun: S } # each leaf's results in turn: Success, Failure or Running
    expect:
      - GunAvailable:F => F
      - GunAvailable:S MoveToClosestGun:S => S

  # This fails until your bot can win.
  - name: the bot wins most games
    bot: bot.yaml
    level: tutorial
    seeds: 20
    expect:
      win: { meanMin: 0.5 }
