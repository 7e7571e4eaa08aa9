import * as z from "zod";
import { InputError, printable } from "../base/diagnostic.ts";
import { BotError } from "../base/errors.ts";
import { memoize } from "../base/memoize.ts";
import { decodeText } from "../base/text.ts";
import { shorten } from "../base/wording.ts";
import { type Bot, expandBot, type Script, vocabularyOf } from "../game/bot.ts";
import { placesIn } from "../game/faults.ts";
import { placesOf, REPLACEABLE_NODES } from "../game/own-nodes.ts";
import { labelWith } from "../game/with-params.ts";
import { fileStem } from "../language/formats.ts";
import { withBackstopOn } from "./backstop.ts";
import { type BotFolder, bundleNodes } from "./bundle.ts";
import { Engine } from "./engine.ts";
import { seededRandom, type Suite } from "./guest/drive-nodes.ts";
import type { PlannedNode } from "./guest/nodes-runtime.ts";
import type { Bundle } from "./read-script.ts";
import { Sandbox } from "./sandbox.ts";

// A module of someone's own nodes, which runs only in the sandbox.

/** Every tick of a composite and of each of its children is one, so a long episode has about a million. */
const MAX_NODE_CROSSINGS = 3_000_000;
const MAX_MESSAGE_LENGTH = 200;

const namesSchema = z.array(z.string()).max(1000);
const logSchema = z.object({
  traces: z.array(z.array(z.string().max(1000))),
  fault: z.object({ message: z.string(), stack: z.string().optional() }).optional(),
});

/** What happened in each script. A fault is in the last, after the steps that it has. */
export interface Driven {
  readonly traces: readonly (readonly string[])[];
  readonly fault?: string;
}

/** A module, wherever it runs. */
export interface NodeSource {
  /** Of the functions that it exports. */
  readonly names: readonly string[];
  /** For each node's name, options and number of children, whether the module has it. */
  supports(asked: readonly (readonly [string, object, number])[]): Promise<readonly boolean[]>;
  /** `name` is the node that is being tested. */
  drive(suites: readonly Suite[], seed: number, name: string): Promise<Driven>;
  /** Has the module's top level run again before it is next driven. */
  reload?(): void;
}

export class SandboxedNodes implements NodeSource {
  names: readonly string[] = [];
  readonly bundle: Bundle;
  readonly #entry: { readonly label: string; readonly lines: readonly string[] };
  readonly #isAdapter: boolean;
  /** Nothing after a fault, which may have left it in any state. */
  #sandbox: Sandbox | undefined;

  private constructor(bundle: Bundle, label: string, text: string, isAdapter: boolean) {
    this.bundle = bundle;
    this.#entry = { label, lines: text.split(/\r\n?|\n/) };
    this.#isAdapter = isAdapter;
  }

  /** Unless it may be an adapter, `leaf`, `root` and `supports` are ordinary exports, so that a submission cannot choose its own tests. */
  static async open(entry: string, folder: BotFolder, mayBeAdapter: boolean): Promise<SandboxedNodes> {
    const [bundle, label] = [await bundleNodes(entry, folder), folder.label(entry)];
    const nodes = new SandboxedNodes(bundle, label, decodeText((await folder.read(entry))!), mayBeAdapter);
    nodes.names = await nodes.#ask("exportedNames", namesSchema);
    return nodes;
  }

  async supports(asked: readonly (readonly [string, object, number])[]): Promise<readonly boolean[]> {
    if (!this.#isAdapter || !this.names.includes("supports")) return asked.map(() => true);
    return this.#ask("supports", z.array(z.boolean()).length(asked.length), JSON.stringify(asked));
  }

  async drive(suites: readonly Suite[], seed: number, name: string): Promise<Driven> {
    const where = this.whereIs(name);
    const stopped = await this.#call("driveSuites", where, jsonOf(suites), seed, Number(this.#isAdapter)).then(
      () => undefined,
      (error: unknown) => (error instanceof BotError ? error.message : Promise.reject(error)),
    );
    const { fault, traces } = await this.#ask("latestLog", logSchema).catch((error: unknown) =>
      error instanceof InputError
        ? { traces: [[]], fault: { message: "it ran out of memory", stack: "" } }
        : Promise.reject(error),
    );
    if (stopped ?? fault) this.#sandbox = undefined;
    const thrown = fault && `${placesIn(fault.stack, this.bundle)[0] ?? where}: ${fault.message}`;
    return { traces, fault: stopped ?? (thrown && printable(shorten(thrown, MAX_MESSAGE_LENGTH))) };
  }

  reload(): void {
    this.#sandbox = undefined;
  }

  /** The file, and the line that exports this name. */
  whereIs(name: string): string {
    const { label, lines } = this.#entry;
    const line = lines.findIndex((text) => new RegExp(`^\\s*export\\b.*\\b${name}\\b`).test(text));
    return line < 0 ? label : `${label}:${line + 1}`;
  }

  /** The bot, with the module's nodes in place of btlab's. */
  playing(bot: Bot): Bot {
    const vocabulary = vocabularyOf(bot);
    const types = this.names.filter(
      (name) => REPLACEABLE_NODES.includes(vocabulary.find(name)!) && vocabulary.find(name)!.name === name,
    );
    const places = placesOf(expandBot(bot), types);
    if (places.length === 0) throw new InputError(`has none of the nodes that ${bot.name} uses.`, this.#entry.label);
    const plan = places.map(({ children, options, type }): PlannedNode => ({
      type,
      isDecorator: vocabulary.get(type).kind === "decorator",
      options,
      childCount: children.length,
    }));
    const nodes: Script = {
      ...this.bundle,
      code: `${this.bundle.code}\nplanNodes(${JSON.stringify(plan)});`,
      leaves: places.map(({ type }) => ({ name: type, kind: "action", where: this.whereIs(type) })),
      maxCrossings: MAX_NODE_CROSSINGS,
    };
    return { ...bot, nodes, name: labelWith(bot.name, { nodes: fileStem(this.#entry.label) }) };
  }

  async #ask<Answer>(name: string, schema: z.ZodType<Answer>, ...values: string[]): Promise<Answer> {
    try {
      return schema.parse(JSON.parse((await this.#call(name, "", ...values)) ?? ""));
    } catch (error) {
      if (error instanceof BotError) throw new InputError(error.message, this.#entry.label);
      if (!(error instanceof SyntaxError || error instanceof z.ZodError)) throw error;
      throw new InputError("its code changed the sandbox's own functions.", this.#entry.label);
    }
  }

  /** Work that the backstop stops leaves a broken sandbox, so each try has a new one. */
  #call(name: string, where: string, ...values: (number | string)[]): Promise<string | undefined> {
    return withBackstopOn(
      async (isRetry) => (isRetry ? undefined : this.#sandbox) ?? Engine.create(),
      (from) => {
        const own = from instanceof Sandbox ? from : new Sandbox(from, this.bundle, seededRandom(0));
        if (own !== from) own.start();
        this.#sandbox = own;
        own.refill();
        return own.call(name, where, ...values);
      },
    );
  }
}

const jsonOf = memoize((suites: readonly Suite[]) => JSON.stringify(suites));
