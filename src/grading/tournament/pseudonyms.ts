import { digest } from "../../base/digest.ts";
import { botHash } from "../../game/bot.ts";
import type { Entrant, Entrants } from "./entrants.ts";

const COLOURS =
  "Amber Azure Bronze Cedar Cobalt Copper Coral Crimson Ebony Golden Hazel Indigo Ivory Jade Lilac Maple Mossy Ochre Olive Pearl Plum Ruby Russet Saffron Sage Scarlet Silver Slate Teal Violet".split(
    " ",
  );
const ANIMALS =
  "Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibex Jackal Kestrel Lemur Lynx Marten Moose Newt Orca Osprey Otter Owl Panda Puffin Raven Seal Stoat Tapir Wolf Wren".split(
    " ",
  );

export type NameOf = (entrant: Pick<Entrant, "name" | "isBuiltIn">) => string;

/** They depend on every tree in the field, which no student has seen, so nobody can work out whose is whose. */
export function pseudonymsFor({ broken, sides }: Entrants): NameOf {
  const secret = digest(sides.flat().map(({ bot, name }) => [name, botHash(bot)]));
  const shuffled = (words: readonly string[]): string[] =>
    words
      .map((word) => [digest([secret, word]), word] as const)
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([, word]) => word);
  const pool = shuffled(COLOURS.flatMap((colour) => ANIMALS.map((animal) => `${colour} ${animal}`)));
  const names = shuffled([...new Set([...sides.flat(), ...broken].map(({ name }) => name))]);
  const pseudonyms = new Map(
    names.map((name, index) => [
      name,
      pool[index % pool.length]! + (index < pool.length ? "" : ` ${Math.floor(index / pool.length) + 1}`),
    ]),
  );
  return ({ isBuiltIn, name }) => (isBuiltIn ? name : pseudonyms.get(name)!);
}
