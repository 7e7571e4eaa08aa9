import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSSyncVariant } from "quickjs-emscripten-core";
import { type Engine, MEMORY_MIB } from "./sandbox.ts";

const PAGES_PER_MIB = 16;

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * An engine is for one run of one bot. Its memory never shrinks or forgets how it was cut up, so in a used one the same
 * allocation could fail. That memory's own maximum is the only limit on it that holds.
 */
export async function newEngine(): Promise<Engine> {
  compiled ??= readFile(createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm")).then(
    (bytes) => WebAssembly.compile(bytes),
  );
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MIB, maximum: MEMORY_MIB * PAGES_PER_MIB });
  const options = { wasmModule: await compiled, wasmMemory, emscriptenModule: { printErr: () => {} } as object };
  return newQuickJSWASMModuleFromVariant(newVariant(variant as unknown as QuickJSSyncVariant, options));
}
