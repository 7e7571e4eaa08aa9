// Lets a worker thread load TypeScript when btlab runs from source.
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";

// Without this, tsx looks for the JSX settings in whatever folder the command is run from.
register({ tsconfig: fileURLToPath(new URL("../../tsconfig.json", import.meta.url)) });
