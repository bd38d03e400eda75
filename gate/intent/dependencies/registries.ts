const USUAL = [
  "registry.npmjs.org",
  "registry.yarnpkg.com",
  "npm.jsr.io",
  "pypi.org",
  "pypi.python.org",
  "files.pythonhosted.org",
  "index.crates.io",
  "github.com/rust-lang/crates.io-index",
  "repo.maven.apache.org",
  "repo1.maven.org",
  "plugins.gradle.org",
  "rubygems.org",
];

export const isUsualRegistry = (url: string): boolean =>
  USUAL.some((registry) => `${url.replace(/^(registry\+|sparse\+)?https:\/\//, "")}/`.startsWith(`${registry}/`));
