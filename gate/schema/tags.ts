/** Strongest first. */
export const TAGS = ["verified", "observed-once", "asserted", "unknown", "demo"] as const;
