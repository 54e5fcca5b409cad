// The program in the address's fragment, which browsers send to no server. Anyone can write one.

/** @import {Example, Program} from "./messages" */

const firstExample = "mandelbrot";

/** @param {Example[]} examples @returns {Program} */
export function readAddress(examples) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const source = fields.get("program");
  if (source !== null) return { Source: source, Flags: fields.get("flags") ?? "" };
  /** @param {string | null} name */
  const named = (name) => examples.find(({ Name }) => Name === name);
  const example = named(fields.get("example")) ?? named(firstExample) ?? examples[0];
  return { Source: example.Source, Flags: fields.get("flags") ?? example.Flags };
}

/** @param {Program} program @param {Example | undefined} example the one whose text it has */
export function addressOf({ Source, Flags }, example) {
  const fields = new URLSearchParams(example ? { example: example.Name } : { program: Source });
  if (Flags !== example?.Flags) fields.set("flags", Flags);
  return `#${fields}`;
}
