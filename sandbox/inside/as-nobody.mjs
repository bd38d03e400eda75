// Becomes a program, as the user nobody. PostgreSQL refuses to run as root, which it would be without a sandbox.
const NOBODY = 65534;

process.setgroups([]);
process.setgid(NOBODY);
process.setuid(NOBODY);
process.execve("/usr/bin/env", ["env", ...process.argv.slice(2)], process.env);
