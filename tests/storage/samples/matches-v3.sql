BEGIN TRANSACTION;
CREATE TABLE boardwidget (
	format TEXT NOT NULL,
	version INTEGER NOT NULL,
	identity TEXT NOT NULL,
	PRIMARY KEY (format)
);
INSERT INTO "boardwidget" VALUES('matches',3,'3a8ba521e3b20773278a09c882d5655a');
CREATE TABLE entries (
	room TEXT NOT NULL,
	seq INTEGER NOT NULL,
	entry TEXT NOT NULL,
	PRIMARY KEY (room, seq)
)
 WITHOUT ROWID

;
CREATE TABLE local_games (
	room TEXT NOT NULL,
	"match" TEXT NOT NULL,
	seats TEXT NOT NULL,
	movers TEXT DEFAULT '[]' NOT NULL,
	PRIMARY KEY (room)
);
INSERT INTO "local_games" VALUES('fec140e7557faa7983b50f0c64d3bb96','{"format": "boardwidget-match", "version": 2, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": "Ada", "blue": "Level 3"}, "move_limit": null, "moves": ["a1", "b2"], "ending": {"winner": "blue", "reason": "resignation"}, "kinds": {"red": "person", "blue": "program"}}','[{"kind": "person", "name": "Ada"}, {"kind": "level", "level": "level 3", "options": {"seconds": null, "nodes": null, "seed": 1, "lines": 1, "traps": true}}]','[{"side": "red", "since": 0, "kind": "person", "name": "Ada", "level": null}, {"side": "blue", "since": 1, "kind": "program", "name": "Level 3", "level": "level 3"}]');
INSERT INTO "local_games" VALUES('2fce28cb7a4baf029be663f49c7f5a45','{"format": "boardwidget-match", "version": 2, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": null, "blue": "Level 1, then Human"}, "move_limit": null, "moves": ["a1", "b2", "a1", "a2"], "ending": null, "kinds": {"red": "person", "blue": "mixed"}}','[{"kind": "person", "name": null}, {"kind": "person", "name": null}]','[{"side": "red", "since": 0, "kind": "person", "name": null, "level": null}, {"side": "blue", "since": 1, "kind": "program", "name": "Level 1", "level": "level 1"}, {"side": "blue", "since": 3, "kind": "person", "name": null, "level": null}]');
INSERT INTO "local_games" VALUES('231e5da85b35a6abcc82b0add2797707','{"format": "boardwidget-match", "version": 2, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": null, "blue": "Level 1, then Level 2"}, "move_limit": null, "moves": ["a1", "b2", "a1", "b2"], "ending": null, "kinds": {"red": "person", "blue": "program"}}','[{"kind": "person", "name": null}, {"kind": "level", "level": "level 2", "options": {"seconds": null, "nodes": null, "seed": 1, "lines": 1, "traps": true}}]','[{"side": "red", "since": 0, "kind": "person", "name": null, "level": null}, {"side": "blue", "since": 1, "kind": "program", "name": "Level 1", "level": "level 1"}, {"side": "blue", "since": 3, "kind": "program", "name": "Level 2", "level": "level 2"}]');
INSERT INTO "local_games" VALUES('d7dd7cf5c0b20ce6ed70d3c358a978aa','{"format": "boardwidget-match", "version": 2, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": "Hard", "blue": "Zo\u00eb"}, "move_limit": null, "moves": ["a1", "a2"], "ending": {"winner": "blue", "reason": "resignation"}, "kinds": {"red": "person", "blue": "person"}}','[{"kind": "person", "name": "Hard"}, {"kind": "person", "name": "Zo\u00eb"}]','[{"side": "red", "since": 0, "kind": "person", "name": "Hard", "level": null}, {"side": "blue", "since": 1, "kind": "person", "name": "Zo\u00eb", "level": null}]');
CREATE TABLE matches (
	room TEXT NOT NULL,
	round INTEGER NOT NULL,
	played DOUBLE NOT NULL,
	id TEXT NOT NULL,
	server TEXT NOT NULL,
	game TEXT NOT NULL,
	first TEXT,
	second TEXT,
	plies INTEGER NOT NULL,
	status TEXT NOT NULL,
	finished BOOLEAN NOT NULL,
	score TEXT,
	first_side TEXT,
	second_side TEXT,
	first_seat TEXT,
	second_seat TEXT,
	level TEXT,
	origin TEXT,
	PRIMARY KEY (room, round)
)
 WITHOUT ROWID

;
INSERT INTO "matches" VALUES('231e5da85b35a6abcc82b0add2797707',0,1.79872548263205838206e+09,'','','Oustwit',NULL,'Level 1, then Level 2',4,'Red to move.',0,'*','red','blue','person','program',NULL,'new');
INSERT INTO "matches" VALUES('2fce28cb7a4baf029be663f49c7f5a45',0,1.79872548256174039841e+09,'','','Oustwit',NULL,'Level 1, then Human',4,'Red to move.',0,'*','red','blue','person','person',NULL,'new');
INSERT INTO "matches" VALUES('d7dd7cf5c0b20ce6ed70d3c358a978aa',0,1.79872548268505072594e+09,'','','Oustwit','Hard','Zoë',2,'Blue wins: Red resigned.',1,'0-1','red','blue','person','person',NULL,'new');
INSERT INTO "matches" VALUES('fec140e7557faa7983b50f0c64d3bb96',0,1.79872548198067188263e+09,'','','Oustwit','Ada','Level 3',2,'Blue wins: Red resigned.',1,'0-1','red','blue','person','program','Level 3','new');
CREATE TABLE settings (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
COMMIT;
