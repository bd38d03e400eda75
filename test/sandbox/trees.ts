/** A tree that needs no repository. */
export const treeOf = (files) => ({
  id: "tree",
  files: new Map(Object.keys(files).map((path) => [path, "blob"])),
  read: async (path) => files[path] ?? null,
});

export const workflow = (...steps) => ({
  ".github/workflows/ci.yml": `on: [push]\njobs:\n  all:\n    steps:\n${steps.map((step) => `      ${step}\n`).join("")}`,
});
