
-- A retired NPC is put away: lists and suggestions pass over it without reading its row.
UPDATE entity SET state = 'put away'
WHERE kind = 'character' AND json_extract(data, '$.retired') AND json_extract(data, '$.sheet.kind') = 'NPC';
DROP INDEX entity_by_name;
CREATE INDEX entity_by_name ON entity (campaign, kind, key, readers, name, id, state) WHERE key IS NOT NULL;
