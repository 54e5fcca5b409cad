// Go's loader, which comes with the compiler, and what compiler/main.go adds once it runs.
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare const isobyte: Record<string, (question: string, extra: unknown) => string | undefined>;
