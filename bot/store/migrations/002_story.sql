
-- A retired NPC is put away: lists and suggestions pass over it without reading its row.
UPDATE entity SET state = 'put away'
WHERE kind = 'character' AND json_extract(data, '$.retired') AND json_extract(data, '$.sheet.kind') = 'NPC';
DROP INDEX entity_by_name;
CREATE INDEX entity_by_name ON entity (campaign, kind, key, readers, name, id, state) WHERE key IS NOT NULL;

-- The words that entities are found by: a row for everyone, and one for each group of readers who may read more.
CREATE TABLE searchable (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL,
    kind TEXT NOT NULL,
    entity INTEGER NOT NULL,
    readers TEXT NOT NULL,  -- 'r12 r34', or 'r0' for everyone
    words TEXT NOT NULL,
    -- One term for each reader in this campaign and kind, such as 'happening7r12'.
    scopes TEXT AS (replace(readers, 'r', replace(kind, ' ', '') || campaign || 'r'))
);
CREATE INDEX searchable_by_entity ON searchable (campaign, kind, entity);
CREATE VIRTUAL TABLE search USING fts5(
    scopes, words, content = searchable, content_rowid = id, columnsize = 0,
    prefix = '3 4',  -- a short start of a word would otherwise be looked for among every word that has it
    tokenize = 'porter unicode61 remove_diacritics 2'
);
-- The index merges a fixed number of pages during a write. With the usual 4 KB pages, that could take 40 ms.
INSERT INTO search (search, rank) VALUES ('pgsz', 1000);
CREATE TRIGGER searchable_added AFTER INSERT ON searchable BEGIN
    INSERT INTO search (rowid, scopes, words) VALUES (new.id, new.scopes, new.words);
END;
CREATE TRIGGER searchable_deleted AFTER DELETE ON searchable BEGIN
    INSERT INTO search (search, rowid, scopes, words) VALUES ('delete', old.id, old.scopes, old.words);
END;
CREATE TRIGGER entity_deleted AFTER DELETE ON entity BEGIN
    DELETE FROM searchable WHERE campaign = old.campaign AND kind = old.kind AND entity = old.id;
END;

-- A campaign's story begins with its notes, and the public lines of its journal that are story and were not undone.
-- A line is cut into the first character that it names, with char(2) and char(3) round it, and the rest.
CREATE TEMP TABLE line AS
SELECT *, substr(text, instr(text, char(2)), instr(text, char(3)) - instr(text, char(2)) + 1) AS who,
    substr(text, instr(text, char(3)) + 1) AS rest
FROM (
    SELECT campaign, number, number * 1000 + key AS id, session, note, actor, journal.readers,
        json_extract(value, '$[0]') AS text, json_extract(value, '$[1]') AS told
    FROM journal, json_each(lines) WHERE key < 1000
) WHERE note OR told IS NULL;
CREATE INDEX temp.undone ON line (campaign, text, number) WHERE text GLOB '↩ *';
CREATE TEMP TABLE story AS
SELECT *, CASE
    WHEN note THEN 'note'
    WHEN text GLOB 'The scene: *' THEN 'scene'
    WHEN text GLOB char(2) || 'p*' AND rest GLOB ' starts game session *. ?*' THEN 'roles'
    WHEN text GLOB 'The sheet of ' || char(2) || '*' AND rest GLOB ' is open.*' THEN 'met'
    WHEN text NOT GLOB char(2) || 'c*' THEN NULL
    WHEN rest GLOB ' appears.*' THEN 'met'
    WHEN rest = ' dies.' OR rest GLOB ' is killed by *' OR rest GLOB '* and is dead.' THEN 'died'
    WHEN rest GLOB ' gains the *' OR rest GLOB ' gives ' || char(2) || '*' THEN 'gained'
    WHEN rest GLOB ' no longer has the *' THEN 'lost'
END AS beat FROM line;
DELETE FROM story WHERE beat IS NULL OR EXISTS (
    SELECT 1 FROM line INDEXED BY undone
    WHERE text GLOB '↩ *' AND campaign = story.campaign AND text = '↩ ' || story.text AND number > story.number
);
UPDATE story SET text = CASE beat
    WHEN 'scene' THEN substr(
        text, 1, min(instr(text || ' It supplies', '. It supplies'), instr(text || ' It harms nobody', '. It harms nobody'))
    )
    WHEN 'roles' THEN replace(substr(rest, instr(rest, '. ') + 2), char(3) || ' is ', char(3) || ' was ')
    WHEN 'met' THEN who || ' appears' || substr(rest, instr(rest, '.'))
    WHEN 'died' THEN who || ' dies.'
    ELSE text
END;
INSERT INTO entity (campaign, kind, id, owner, readers, state, data)
SELECT campaign, 'happening', id, session, readers, 'recap ' || session, json_object(
    'id', id, 'revision', id, 'session', session, 'beat', beat, 'text', text, 'readers', json(told), 'author', actor * note
) FROM story;
INSERT INTO searchable (campaign, kind, entity, readers, words)
SELECT campaign, 'happening', id, 'r' || coalesce(json_extract(told, '$[0]'), 0),
    text || ' 0s' || session || 'x' || iif(who GLOB '?c*', ' 0c' || CAST(substr(who, 3) AS INTEGER) || 'x', '')
FROM story ORDER BY campaign, id;
DROP TABLE line;
DROP TABLE story;

-- The servers that the bot has been seen in. Only these can be found to have removed it.
CREATE TABLE membership (
    server INTEGER PRIMARY KEY,
    application INTEGER NOT NULL
);
-- The seconds counted since a server removed the bot. `at` is now when they were last counted.
ALTER TABLE departure ADD COLUMN waited REAL NOT NULL DEFAULT 0;
-- A server that has played since it was missed has only the commands, and no bot user.
DELETE FROM departure WHERE EXISTS (
    SELECT 1 FROM campaign JOIN journal ON journal.campaign = campaign.id
    WHERE campaign.server = departure.server AND journal.actor AND journal.at > departure.at
);

-- The public messages of each action that can be undone, so that they can be marked when it is.
CREATE TABLE message (
    campaign INTEGER NOT NULL,
    number INTEGER NOT NULL,
    id INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    PRIMARY KEY (campaign, number, id),
    FOREIGN KEY (campaign, number) REFERENCES undo (campaign, number) ON DELETE CASCADE
) WITHOUT ROWID;

-- Undo takes an attack and its answers as one group, and remembers which entry undid what, to put it back.
ALTER TABLE undo ADD COLUMN undo_group INTEGER NOT NULL DEFAULT 0;
ALTER TABLE undo ADD COLUMN undone_by INTEGER;
CREATE INDEX undo_by_group ON undo (campaign, undo_group) WHERE undo_group != 0;
UPDATE undo SET undo_group = coalesce((
    SELECT json_extract(value, '$[1]') FROM json_each(undo.data, '$[2]') WHERE json_extract(value, '$[0]') = 'exchange'
), 0);
-- Format 1 kept no record of an auction's opening, which rests on the banks. So what changed those becomes final.
UPDATE undo SET data = json_insert(data, '$[#]', NULL, '$[#]', 'The auction rests on these banks.')
WHERE instr(data, '["ledger", ') AND campaign IN (SELECT campaign FROM entity WHERE kind = 'rotation');

-- Attacks and calls that wait for an answer are found by index.
UPDATE entity SET state = 'waiting' WHERE kind = 'exchange' AND json_extract(data, '$.question') IS NOT NULL;
UPDATE entity SET state = 'waiting' WHERE kind = 'call' AND EXISTS (
    SELECT 1 FROM json_each(entity.data, '$.players')
    WHERE value NOT IN (SELECT json_extract(answer.value, '$[0]') FROM json_each(entity.data, '$.answers') AS answer)
);

-- One reminder for each wait for an answer. `due` is NULL once it has been sent, so that it is not set again.
CREATE TABLE reminder (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    moment INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    due REAL,
    PRIMARY KEY (campaign, kind, subject, moment)
) WITHOUT ROWID;
CREATE INDEX reminder_by_due ON reminder (due) WHERE due IS NOT NULL;
-- A rotation that is running gets its reminder when a quarter of the step's time is left, or a day if that is less.
INSERT INTO reminder
SELECT campaign, 'rotation', live.id, round(live.due), json_extract(live.data, '$.channel'),
    live.due - min(24 * 3600, json_extract(game.data, '$.settings.deadline_hours') * 3600 / 4)
FROM entity AS live JOIN entity AS game USING (campaign)
WHERE live.kind = 'rotation' AND live.due IS NOT NULL AND game.kind = 'campaign';
-- So do a combat's turn and a call, after a day of silence. A table that has been silent for longer is left in peace.
INSERT INTO reminder
SELECT * FROM (
    SELECT campaign, kind, id, coalesce(json_extract(data, '$.step'), id), coalesce(json_extract(data, '$.channel'), id),
        (SELECT at FROM journal WHERE journal.campaign = entity.campaign ORDER BY number DESC LIMIT 1) + 24 * 3600 AS due
    FROM entity WHERE kind = 'combat' OR (kind = 'call' AND state = 'waiting')
) WHERE due > CAST(strftime('%s', 'now') AS INTEGER);

-- Suggestions pass over the dead.
UPDATE entity SET state = 'dead' WHERE kind = 'character' AND state IS NULL AND json_extract(data, '$.sheet.dead');

DROP INDEX journal_notes;  -- notes are found through the story

-- The name that tells this database's backups from another bot's. Its backups of format 1 give the same: see origin_of.
INSERT INTO meta SELECT 'origin', coalesce(min(key), '') FROM meta WHERE key GLOB 'commands *';
