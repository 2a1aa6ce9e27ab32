// What main.cpp binds. The build makes kumiko.js and kumiko.wasm from it.

/** What the page's own elements need to know about the picture. Lengths are in CSS pixels. */
export interface View {
  focusTitle: string;
  summary: string;
  isDark: boolean;
  pressedInEditor: boolean;
  caretLeft: number;
  caretTop: number;
  caretHeight: number;
}

export interface Program {
  isBusy(): boolean;
  wantsFrame(): boolean;
  /** Compiles and evaluates for less than a frame. */
  work(): void;
  draw(): void;
  dropGraphics(): void;

  /** Lets the pointer events so far take effect, without drawing. */
  catchUp(): void;
  /** Gives whether the key was the playground's. */
  press(key: string, shift: boolean, control: boolean, alt: boolean, meta: boolean): boolean;
  type(text: string): void;
  paste(text: string): void;
  copy(): void;
  cut(): void;
  setShift(down: boolean): void;
  setHasKeyboard(hasKeyboard: boolean): void;
  setSystemDark(dark: boolean): void;
  setSchema(text: string): void;
  setInput(text: string): void;
  setNotice(text: string): void;

  takeCopiedText(): string | null;
  schema(): string;
  input(): string;
  hasEdits(): boolean;
  outputs(): string | null;
  diagnostics(): string;
  hasStage(name: string): boolean;
  dump(name: string): string | null;
  view(): View;
}

export default function createModule(options: {
  canvas: HTMLCanvasElement;
}): Promise<{ Program: new (isMac: boolean) => Program }>;
