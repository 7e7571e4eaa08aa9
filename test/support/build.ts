import { execSync } from "node:child_process";

/** Some tests start the built command, and the pages need their bundles, so the build must be current. */
export default function build(project) {
  const run = () => void execSync("npm run --silent build", { stdio: "inherit" });
  run();
  project.onTestsRerun(run);
}
