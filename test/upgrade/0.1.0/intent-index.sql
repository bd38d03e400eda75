PRAGMA journal_mode = WAL;
CREATE TABLE cursors (repository TEXT PRIMARY KEY, cursor TEXT);
CREATE TABLE tasks (task TEXT PRIMARY KEY, position INTEGER, node TEXT);
CREATE TABLE boundaries (
    id INTEGER PRIMARY KEY, task TEXT, position INTEGER, boundary TEXT, lifted INTEGER DEFAULT 0);
CREATE INDEX boundaries_by_task ON boundaries (task);
CREATE TABLE postings (
    repository TEXT, key TEXT, binds TEXT, id INTEGER, PRIMARY KEY (repository, key, binds, id)) WITHOUT ROWID;
INSERT INTO cursors VALUES ('/srv/sample', '16');
INSERT INTO tasks VALUES ('7c59fdddaf', 3, '{"author":"maintainer","outsider":false,"line":"7c59fdddaf","fingerprint":{"objective":["t1pek5go","t09bb0pd","t07kt5r7","t03lo6m9","b12osqxv"],"patch":["0skvmhl"],"files":["0ax50bl","0xvw0dq"],"tree":"23e521aeea061c27e3173634d5baee67d1af53fe","offences":[]},"decidedAt":3,"cited":[]}');
INSERT INTO tasks VALUES ('79a6e4048c', 2, '{"author":"maintainer","outsider":false,"line":"docs","fingerprint":{"objective":[],"patch":["0zyq7df","11zi4oo"],"files":["06wwj4y"],"tree":"214faae75d395a3ed1c5a7e719c0f9ba4e9b89ba","offences":[]},"decidedAt":2,"cited":[]}');
INSERT INTO tasks VALUES ('92bda7036e', 2, '{"author":"maintainer","outsider":false,"line":"skip","fingerprint":{"objective":[],"patch":["0dq8gad","1yf7bix"],"files":["0xvw0dq"],"tree":"2769e81f2a1a277d867e6200cdb1b700937864c4","offences":[{"rule":"tests/skipped","file":"0xvw0dq","marks":["0dq8gad","1yf7bix"]}]},"decidedAt":2,"cited":[]}');
INSERT INTO tasks VALUES ('9a7b1a4f73', 4, '{"author":"maintainer","outsider":false,"line":"count","fingerprint":{"objective":[],"patch":["0gokpfz","11wlif7","14nu7gq","1949n47","1je71a1","1rqujnl","1vvkes2"],"files":["0ax50bl"],"tree":"dd9230aeb655b535d7c27f696aae6d4c1b77752d","offences":[]},"decidedAt":2,"cited":[]}');
INSERT INTO tasks VALUES ('632e82ac73', 1, '{"author":"maintainer","outsider":false,"line":"632e82ac73","fingerprint":{"objective":[],"patch":[]},"decidedAt":null,"cited":[]}');
INSERT INTO boundaries VALUES (1, '92bda7036e', 2, '{"task":"92bda7036e","at":"2027-01-02T10:38:56.507Z","kind":"finding","reason":"tests/skipped","author":"maintainer","outsider":false,"line":"skip","fingerprint":{"objective":[],"patch":["0dq8gad","1yf7bix"],"files":["0xvw0dq"],"tree":"2769e81f2a1a277d867e6200cdb1b700937864c4","offences":[{"rule":"tests/skipped","file":"0xvw0dq","marks":["0dq8gad","1yf7bix"]}]}}', 0);
INSERT INTO boundaries VALUES (2, '9a7b1a4f73', 4, '{"task":"9a7b1a4f73","at":"2027-01-02T10:38:57.537Z","kind":"declined","reason":"A count is no sum","author":"maintainer","outsider":false,"line":"count","fingerprint":{"objective":[],"patch":["0gokpfz","11wlif7","14nu7gq","1949n47","1je71a1","1rqujnl","1vvkes2"],"files":["0ax50bl"],"tree":"dd9230aeb655b535d7c27f696aae6d4c1b77752d","offences":[]}}', 0);
INSERT INTO postings VALUES ('/srv/sample', '0dq8gad', '', 1);
INSERT INTO postings VALUES ('/srv/sample', '0gokpfz', '', 2);
INSERT INTO postings VALUES ('/srv/sample', '11wlif7', '', 2);
INSERT INTO postings VALUES ('/srv/sample', '14nu7gq', '', 2);
INSERT INTO postings VALUES ('/srv/sample', '1949n47', '', 2);
INSERT INTO postings VALUES ('/srv/sample', '1je71a1', '', 2);
INSERT INTO postings VALUES ('/srv/sample', '1rqujnl', '', 2);
INSERT INTO postings VALUES ('/srv/sample', '1vvkes2', '', 2);
INSERT INTO postings VALUES ('/srv/sample', '1yf7bix', '', 1);
