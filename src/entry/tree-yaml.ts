// "btlab/tree/yaml": the reader is apart from the engine, since it is many times the size.
export { type Diagnostic, InputError } from "../base/diagnostic.ts";
export { parseTree } from "../language/parse-tree.ts";
