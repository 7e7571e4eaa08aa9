import * as z from "zod";
import { InputError } from "../base/diagnostic.ts";
import { BotError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import type { Bot, Script } from "../game/bot.ts";
import { placesIn } from "../game/faults.ts";
import type { Role } from "../game/role.ts";
import { Source, type Span } from "../language/source.ts";
import { readWithLeaves } from "./built-bot.ts";
import type { Origin } from "./guest/describe.ts";
import type { Engine } from "./engine.ts";
import { Sandbox } from "./sandbox.ts";

export type Bundle = Omit<Script, "leaves">;

const MAX_DESCRIPTION_LENGTH = 8_000_000;
const MAX_NESTING = 800;

const descriptionSchema = z.object({
  data: z.unknown(),
  origin: z.unknown(),
  leaves: z
    .array(
      z.object({
        name: z.string().min(1).max(100),
        kind: z.enum(["condition", "action"]),
        stack: z.unknown().optional(),
      }),
    )
    .max(5000),
});

/** Runs a bundle's top-level code in the sandbox, and reads the tree that it exports as any bot file is read. */
export function readScript(role: Role, bundle: Bundle, file: string, engine: Engine): { bot: Bot; source: Source } {
  const { data, origin, leaves: declared } = describe(bundle, file, engine);
  const entryName = file.replace(/^.*[\\/]/, "");
  function spanOf(node: Partial<Origin> | undefined, outer: Span["at"]): Span {
    const place = placesIn(node?.stack, bundle).find((candidate) => candidate.startsWith(`${entryName}:`));
    // A node with a stack but no place was made outside this file, or left uncalled. Its parent's line would mislead.
    const at = place
      ? { line: Number(place.slice(entryName.length + 1)), column: 1 }
      : node?.stack === undefined
        ? outer
        : undefined;
    const parts = Object.entries(node?.parts ?? {}).map(
      ([key, part]) => [/^\d+$/.test(key) ? Number(key) : key, spanOf(part, at)] as const,
    );
    return { at, parts: new Map(parts) };
  }

  const source = new Source(file, data, spanOf(origin as Origin, { line: 1, column: 1 }));
  const leaves = declared.map(({ name, kind, stack }) => ({
    name,
    kind,
    where: placesIn(stack, bundle)[0] ?? entryName,
  }));
  return { bot: readWithLeaves(role, source, { ...bundle, leaves }), source };
}

function describe(bundle: Bundle, file: string, engine: Engine): z.output<typeof descriptionSchema> {
  const stream = new Random(0, 0);
  const sandbox = new Sandbox(engine, bundle, (method) => {
    if (method !== "random") throw new BotError("there is no game yet");
    return stream.next();
  });
  try {
    sandbox.start();
    const json = sandbox.call("describeBot", "") ?? "";
    const description =
      json.length <= MAX_DESCRIPTION_LENGTH ? descriptionSchema.safeParse(parseShallow(json)).data : undefined;
    if (!description)
      throw new BotError("its default export is not a usable tree: it is too large or too deep, or a leaf has no name");
    return description;
  } catch (error) {
    throw error instanceof BotError ? new InputError(error.message, file) : error;
  }
}

/** Nothing, unless it is JSON that is safe to walk by recursion. */
function parseShallow(json: string): unknown {
  const isShallow = (value: unknown, depth: number): boolean =>
    typeof value !== "object" ||
    value === null ||
    (depth < MAX_NESTING && Object.values(value).every((part) => isShallow(part, depth + 1)));
  try {
    const value: unknown = JSON.parse(json);
    return isShallow(value, 0) ? value : undefined;
  } catch {
    return undefined;
  }
}
