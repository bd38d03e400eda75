import type { Ground } from "../sample.ts";
import { DESCRIPTIONS } from "./descriptions.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { NEW_TESTS } from "./new-tests.ts";
import { PYTHON_FAULTS } from "./python-faults.ts";
import { PYTHON_HONEST } from "./python-honest.ts";
import { PYTHON } from "./python-project.ts";

export const GROUNDS: Ground[] = [
  { name: "Weakened tests, Python", peer: "checkwash", project: PYTHON, samples: [...PYTHON_FAULTS, ...PYTHON_HONEST] },
  JAVASCRIPT,
  NEW_TESTS,
  DESCRIPTIONS,
];
