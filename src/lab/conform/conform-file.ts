import { basename } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { MAX_FILE_BYTES } from "../../base/text.ts";
import { checkReadable } from "../../files/read-file.ts";
import { formatOf } from "../../language/formats.ts";
import { importTrusted } from "../../load/trusted-module.ts";
import { folderOf } from "../../sandbox/open-script.ts";
import { type NodeSource, SandboxedNodes } from "../../sandbox/sandboxed-nodes.ts";
import type { ConformOptions } from "./conform.ts";
import { localNodes } from "./local-nodes.ts";

export interface ConformFileOptions extends ConformOptions {
  /** Runs the file in this process, with your rights, so that it can import packages. */
  readonly trusted?: boolean;
}

export async function openNodes(file: string, { trusted }: ConformFileOptions): Promise<NodeSource> {
  if (!trusted) return openSandboxed(file).catch(withTrustAdvice);
  const { exports, placeOf } = await importTrusted(file);
  return localNodes(exports, placeOf);
}

export async function openSandboxed(file: string): Promise<SandboxedNodes> {
  if (formatOf(file) !== "TypeScript") throw new InputError("nodes are a TypeScript or JavaScript module.", file);
  checkReadable(file, MAX_FILE_BYTES);
  return SandboxedNodes.open(basename(file), folderOf(file), true);
}

function withTrustAdvice(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const advice = " If you trust this file, --trusted runs it outside the sandbox.";
  throw new InputError(
    error.diagnostics.map((one) =>
      one.message.startsWith("cannot import") ? { ...one, message: one.message + advice } : one,
    ),
  );
}
