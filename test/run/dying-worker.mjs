export default function die() {
  process.exit(1);
}
