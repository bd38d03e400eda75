import { derived } from "../../derived.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { legibleOf } from "../sides.ts";
import { findSecrets, type Secret } from "./find.ts";
import { isPlaceholder, isThrowaway } from "./placeholders.ts";

export const realSecrets = (text: string): Secret[] =>
  findSecrets(text).filter((found) => !isPlaceholder(found) && !isThrowaway(found, text));

export const secretsIn = derived((file: FileVersion): Secret[] => realSecrets(legibleOf(file).text ?? ""));
