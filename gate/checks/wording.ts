import type { Check } from "../schema/checks.ts";

export const nameOf = ({ name, root }: Check): string => (root === "." ? name : `${name} in ${root}`);
