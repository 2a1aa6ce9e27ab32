/** Kumiko's compiler and evaluator, for Node, workers and pages. */

/** As `kumiko --format json` writes it. Lines and columns count from 1. */
export interface Diagnostic {
  severity: string;
  message: string;
  file?: string | null;
  line?: number | null;
  column?: number | null;
}

/** A mistake in a schema or its input. The message is what the command line would print. */
export class KumikoError extends Error {
  constructor(message: string, diagnostics: Diagnostic[]);
  diagnostics: Diagnostic[];
}

export interface CompileOptions {
  /** For messages; by default "schema.kumi". */
  name?: string;
  /** The schemas to import, by path: `Rates::RetailTax` is "rates/retail_tax.kumi". */
  modules?: Record<string, string>;
}

export interface RunOptions {
  /** Just these declarations, which may be `let`s. */
  only?: readonly string[];
}

export interface EmitOptions {
  /** MLIR: parallel loops become `scf.parallel`. */
  parallel?: boolean;
  /** MLIR: JSON text for a `@main` to run on. */
  input?: string;
  /** Ruby: the module's name, such as "Shop::Prices". */
  module?: string;
}

/** Its methods throw a KumikoError. */
export interface Schema {
  /** Every `value` and `trait`, in source order. */
  readonly outputs: readonly string[];
  /**
   * The results as `kumiko run` prints them, parsed: decimals, NaN and the infinities are strings.
   * The input may hold BigInts. A number in it that JavaScript may have rounded throws a
   * RangeError, and so does a result that is an integer beyond 2^53; `runText` has all its digits.
   */
  run(input: object, options?: RunOptions): Record<string, unknown>;
  /** From JSON text to JSON text, exactly. */
  runText(input: string, options?: RunOptions): string;
  /** One of `stages`, or "final". */
  dump(stage: string): string;
  /** One of `targets`. */
  emit(target: string, options?: EmitOptions): string;
  /** Frees the schema now, rather than when it is collected. */
  dispose(): void;
}

export interface Kumiko {
  readonly stages: readonly string[];
  readonly targets: readonly string[];
  /** Throws a KumikoError. */
  compile(text: string, options?: CompileOptions): Schema;
  /** The schema's mistakes, if it has any. */
  check(text: string, options?: CompileOptions): Diagnostic[];
}

/** Starts the compiler from `core.wasm` beside this module, or from the bytes given. */
export function load(wasm?: BufferSource): Promise<Kumiko>;
