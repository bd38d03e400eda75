import type { Paths } from "../parts/paths.ts";

export const paths: Paths = {
  names: {
    unparsedCode: /\.pyi$/i,
    tests: /^(test_.*|.*_test|tests?)\.py$/,
    onlyForTests: /^conftest\.py$/,
    support: /^conftest\.py$/,
    snapshots: /\.ambr$/i,
    setUp: /^(site|user)customize\.py$/i,
    runnerSettings: /^(\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|\.coveragerc(\.\w+)?)$/,
    sharedSettings: /^(pyproject\.toml|setup\.cfg)$/,
    manifests: /^(pyproject\.toml|setup\.cfg|(requirements|constraints).*\.(txt|in))$/i,
    tooling: /^(setup|noxfile|tasks)\.py$/i,
    standsForFolder: /^__init__\.py$/,
  },
  places: {
    leftovers:
      /(^|\/)(__pycache__|\.venv|\.(pytest|mypy|ruff)_cache|[^/]+\.egg-info)\/|^htmlcov\/|\.pyc$|(^|\/)\.coverage$/,
    settings: /(^|\/)requirements\/[^/]+\.(txt|in)$/i,
  },
  picksTestsByName: true,
};
