CREATE TABLE campaign (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons carry it
    server INTEGER NOT NULL  -- 0 while it is being imported or deleted
);
CREATE INDEX campaign_by_server ON campaign (server);

-- Which campaign a channel or thread plays, where a server has several.
CREATE TABLE channel (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE
);
CREATE INDEX channel_by_campaign ON channel (campaign);

-- All game state. `data` is the model as JSON, and the columns before it are copied from it for look-ups.
CREATE TABLE entity (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    name TEXT,
    key TEXT,
    owner INTEGER,
    readers TEXT,  -- ',12,34,', or NULL for everyone
    state TEXT,
    due REAL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, id)
);
CREATE INDEX entity_by_name ON entity (campaign, kind, key, readers, name, id) WHERE key IS NOT NULL;
CREATE INDEX entity_by_owner ON entity (campaign, kind, owner, id) WHERE owner IS NOT NULL;
CREATE INDEX entity_by_state ON entity (campaign, kind, state, id) WHERE state IS NOT NULL;
CREATE INDEX entity_by_due ON entity (due) WHERE due IS NOT NULL;

-- Apart from everything else, so that no journal row, undo image or export can hold one.
CREATE TABLE bid (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    player INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 0),
    standing INTEGER NOT NULL,
    PRIMARY KEY (campaign, player)
) WITHOUT ROWID;

CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    number INTEGER NOT NULL,
    interaction INTEGER,  -- NULL for a deadline
    at REAL NOT NULL,
    actor INTEGER NOT NULL,
    session INTEGER NOT NULL,
    readers TEXT,  -- whoever may read any of its lines
    note INTEGER NOT NULL,  -- written by a player
    lines TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX journal_once ON journal (interaction) WHERE interaction IS NOT NULL;
CREATE INDEX journal_by_session ON journal (campaign, session, number);
CREATE INDEX journal_notes ON journal (campaign, session, number) WHERE note;

CREATE TABLE journal_about (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    character INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (campaign, character, number)
) WITHOUT ROWID;

-- For a campaign's latest journal rows, the entities as they were before.
CREATE TABLE undo (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    number INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);

-- The message that shows each live card.
CREATE TABLE card (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    key TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (campaign, key)
) WITHOUT ROWID;

-- What belongs to a user wherever they are.
CREATE TABLE macro (
    user INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user, key)
) WITHOUT ROWID;

CREATE TABLE private_roll (
    user INTEGER NOT NULL,
    id INTEGER NOT NULL,  -- the interaction that made it
    at REAL NOT NULL,
    revealed REAL,
    campaign INTEGER REFERENCES campaign ON DELETE CASCADE,
    data TEXT NOT NULL,
    PRIMARY KEY (user, id)
) WITHOUT ROWID;
CREATE INDEX private_roll_by_campaign ON private_roll (campaign) WHERE campaign IS NOT NULL;

-- The campaigns that may hold something about a user, so that erasure need not search them all.
CREATE TABLE footprint (
    user INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    erased TEXT NOT NULL DEFAULT '[]',  -- during an erasure, the characters that the journal must stop naming
    PRIMARY KEY (user, campaign)
) WITHOUT ROWID;
CREATE INDEX footprint_by_campaign ON footprint (campaign);
CREATE TRIGGER footprint_of_actor AFTER INSERT ON journal WHEN new.actor BEGIN
    INSERT INTO footprint (user, campaign) VALUES (new.actor, new.campaign) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER footprint_of_player AFTER INSERT ON entity WHEN new.kind = 'player' BEGIN
    INSERT INTO footprint (user, campaign) VALUES (new.id, new.campaign) ON CONFLICT DO NOTHING;
END;

-- Servers that have removed the bot, and when it noticed.
CREATE TABLE departure (
    server INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
