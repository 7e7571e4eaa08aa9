export default function check(): void {}
