// What the page, its workers and the compiler tell each other. Capitalized members are those of package session.

export type Program = { Source: string; Flags: string };
export type Example = Program & { Name: string };
export type Words = Record<"Reserved" | "Declarations" | "Statements" | "Inner" | "IDs" | "Truths" | "Types" | "Calls", string[]>;
export type Position = { Line: number; Column: number };
export type Range = { Start: Position; End: Position };
export type Problem = { Range: Range; Warning: boolean; Message: string; Fix: string };
export type Description = { Signature: string; Comment: string };
export type Completion = { Replaces: Range; Suggestions: (Description & { Text: string; Kind: string })[] | null; Partial: boolean };
export type Run = { Groups: number[]; Buffers: { Name: string; Writable: boolean }[] | null };
export type Summary = { Digest: string; ElementType: string; Elements: number; Preview: string };

/** The compiler's functions, each with its question and its answer. */
export type Functions = {
  catalog: [object, { Examples: Example[]; Targets: string[]; Words: Words }];
  problems: [Program, Problem[] | null];
  complete: [Program & { At: Position }, Completion];
  hover: [Program & { At: Position }, Description | null];
  listing: [Program & { Target: string }, string];
  prepare: [Program, Run];
  lower: [Program & { Target: string }, { Kernel: import("./runtime.mjs").Part } | { Pipeline: import("./runtime.mjs").Bundle }];
  reference: [Program, null];
  size: [{ Buffer: number }, number];
  read: [{ Buffer: number }, number];
  summarize: [{ Buffer: number }, Summary];
};
export type Ask = <Name extends keyof Functions>(name: Name, question: Functions[Name][0]) => Promise<Functions[Name][1]>;

export type AnalysisRequest = { module: WebAssembly.Module; name: keyof Functions; question: object; reply: MessagePort };
export type AnalysisReply = { value: never } | { error: string };

export type EngineName = "reference" | "webgpu" | "wasm";
export type RunRequest = { module: WebAssembly.Module; program: Program; engines: EngineName[] };
export type Output = Summary & { name: string; bytes: Uint8Array<ArrayBuffer> };
export type Verdict = "expected" | "same" | "differs" | "unchecked";
export type RunEvent =
  | { kind: "started"; engine: EngineName }
  | { kind: "printed"; text: string }
  | { kind: "finished"; engine: EngineName; driver: string; milliseconds: number; verdict: Verdict; outputs: Output[] }
  | { kind: "failed"; engine: EngineName; error: string }
  | { kind: "examined"; text: string }
  | { kind: "ended"; error?: string };
