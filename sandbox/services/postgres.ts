import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import type { Server } from "./server.ts";

const SUPERUSER = "postgres";
const FOLDERS = ["/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/{opt/homebrew,usr/local}/opt/postgresql*/bin"];
const PROGRAMS = "initdb pg_ctl psql pg_isready pg_dump pg_dumpall pg_restore createdb dropdb createuser dropuser";
/** The usual image sorts text as en_US, which few machines have installed. ICU's order is the nearest. */
const LOCALES = ["--locale=en_US.UTF-8", "--locale=C.UTF-8 --locale-provider=icu --icu-locale=en-US", "--locale=C"];

/** The data is thrown away, so nothing need reach the disk. Each backend counts the buffers towards the memory cap. */
const SETTINGS = `listen_addresses = '127.0.0.1,::1'
unix_socket_directories = ''
fsync = off
synchronous_commit = off
full_page_writes = off
shared_buffers = 32MB
max_wal_size = 256MB
dynamic_shared_memory_type = mmap
password_encryption = 'scram-sha-256'
`;

/** Every sign is escaped, so that no text can end its quotes or its line. */
const escaped = (text: string): string =>
  text.replace(/\W/gu, (sign) => `\\+${sign.codePointAt(0)?.toString(16).padStart(6, "0")}`);
const identifier = (name: string): string => `U&"${escaped(name)}"`;

export const postgres: Server = {
  title: "PostgreSQL",
  port: 5432,
  hosts: ["postgres", "postgresql"],
  programs: [["postgres"], ...PROGRAMS.split(" ").map((name) => [name])],
  usualFolders: () => globSync(FOLDERS).sort((a, b) => b.localeCompare(a, "en", { numeric: true })),
  needs: (prefix) => [
    join(prefix, "lib"),
    join(prefix, existsSync(join(prefix, "share/postgres.bki")) ? "share" : "share/postgresql"),
  ],
  debianPackage: "postgresql",
  conda: { name: "postgresql", program: "bin/postgres", oldest: 14, newest: 17 },
  refusesRoot: true,
  template: (launcher) =>
    LOCALES.map(
      (locale) => `${launcher} initdb -D data -U ${SUPERUSER} -A trust -E UTF8 --no-sync --wal-segsize=1 ${locale}`,
    ).join(" || "),

  plan({ port, password, ...asked }, { launcher }) {
    const user = asked.user || SUPERUSER;
    const database = asked.database || user;
    const statements = [
      ...(user === SUPERUSER
        ? []
        : [`CREATE ROLE ${identifier(user)} SUPERUSER CREATEDB CREATEROLE REPLICATION LOGIN`]),
      ...(password ? [...new Set([SUPERUSER, user])] : []).map(
        (role) => `ALTER ROLE ${identifier(role)} PASSWORD U&'${escaped(password ?? "")}'`,
      ),
      ...(database === SUPERUSER ? [] : [`CREATE DATABASE ${identifier(database)} OWNER ${identifier(user)}`]),
    ];
    const method = password ? "scram-sha-256" : "trust";
    const setUp = `${launcher} postgres --single -D data -c exit_on_error=on postgres <setup.sql >/dev/null`;
    return {
      files: {
        "data/postgresql.auto.conf": `${SETTINGS}port = ${port}\n`,
        "data/pg_hba.conf": `host all all all ${method}\nhost replication all all ${method}\n`,
        "setup.sql": statements.map((statement) => `${statement}\n`).join(""),
      },
      start: [...(statements.length > 0 ? [setUp] : []), `exec ${launcher} postgres -D data`].join(" && "),
      isReady: "grep -qs '^ready' data/postmaster.pid",
      // Unlike KILL, this lets it give back its shared memory.
      stopSignal: "QUIT",
      env: {
        PGHOST: "127.0.0.1",
        PGPORT: String(port),
        PGUSER: user,
        PGDATABASE: database,
        ...(password && { PGPASSWORD: password }),
      },
    };
  },
};
