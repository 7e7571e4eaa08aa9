import { execSync } from "node:child_process";

/** Tests start the built command, which costs a quarter of starting it through tsx, so it must be current. */
export default function build(project) {
  const run = () => void execSync("npm run --silent build", { stdio: "inherit" });
  run();
  project.onTestsRerun(run);
}
