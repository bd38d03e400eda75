/** What these rules use of the module that Biome gives its plugins, for which it ships no types. */
declare module "@biomejs/runtime/plugin" {
  interface Node {
    text: string;
  }
  export function ast(...kinds: string[]): object;
  export function defineRule(rule: { query: object; run(node: Node, context: { filePath: string }): void }): object;
  export function registerDiagnostic(node: Node, severity: "error", message: string): void;
}
