import { languageFor } from "../languages/index.ts";

export type Language = "javascript" | "python" | "go" | "rust" | "java";

export const languageOf = (path: string): Language | undefined => languageFor(path)?.name as Language | undefined;
