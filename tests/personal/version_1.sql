PRAGMA application_id = 1179938935;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'personal','create_tables','2027-01-02 16:55:23.169113+00:00');
CREATE TABLE "blocked" (
   "key" TEXT PRIMARY KEY,
   "form" TEXT
);
INSERT INTO "blocked" VALUES('tea','tea');
CREATE TABLE "imported" (
   "fingerprint" INTEGER PRIMARY KEY
);
CREATE TABLE "keystrokes" (
   "day" TEXT PRIMARY KEY,
   "typed" INTEGER,
   "saved" INTEGER
);
CREATE TABLE ngrams (context TEXT, token TEXT, uses INTEGER NOT NULL, weight REAL NOT NULL, last_used INTEGER NOT NULL, PRIMARY KEY (context, token)) WITHOUT ROWID;
INSERT INTO "ngrams" VALUES('','</s>',1,1.0,1798908923179078);
INSERT INTO "ngrams" VALUES('','met',2,2.0,1798908923179082);
INSERT INTO "ngrams" VALUES('','okonkwo',2,2.0,1798908923179084);
INSERT INTO "ngrams" VALUES('<s>','met',2,2.0,1798908923179083);
INSERT INTO "ngrams" VALUES('<s> met','okonkwo',2,2.0,1798908923179086);
INSERT INTO "ngrams" VALUES('<s> met okonkwo','</s>',1,1.0,1798908923179081);
INSERT INTO "ngrams" VALUES('met','okonkwo',2,2.0,1798908923179085);
INSERT INTO "ngrams" VALUES('met okonkwo','</s>',1,1.0,1798908923179080);
INSERT INTO "ngrams" VALUES('okonkwo','</s>',1,1.0,1798908923179079);
CREATE TABLE "own_words" (
   "key" TEXT PRIMARY KEY,
   "form" TEXT,
   "status" TEXT,
   "case_is_guess" INTEGER
);
INSERT INTO "own_words" VALUES('okonkwo','Okonkwo','learned',0);
CREATE TABLE "snippets" (
   "abbreviation" TEXT PRIMARY KEY,
   "expansion" TEXT
);
INSERT INTO "snippets" VALUES('sig','Ann');
CREATE TABLE "state" (
   "commits" INTEGER,
   "erasures" INTEGER,
   "scrubbed_erasures" INTEGER
);
INSERT INTO "state" VALUES(1,0,0);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
COMMIT;
