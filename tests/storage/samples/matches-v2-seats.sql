BEGIN TRANSACTION;
CREATE TABLE boardwidget (
	format TEXT NOT NULL,
	version INTEGER NOT NULL,
	identity TEXT NOT NULL,
	PRIMARY KEY (format)
);
INSERT INTO "boardwidget" VALUES('matches',2,'f006cf5d70a3116615770810e3941171');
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
	PRIMARY KEY (room)
);
INSERT INTO "local_games" VALUES('821a679a80207ad077b4ff17dab5e8fe','{"format": "boardwidget-match", "version": 1, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": "Ada", "blue": "Level 3"}, "move_limit": null, "moves": ["a1", "b2"], "ending": {"winner": "blue", "reason": "resignation"}}','[{"kind": "person", "name": "Ada"}, {"kind": "level", "level": "level 3", "options": {"seconds": null, "nodes": null, "seed": 1, "lines": 1, "traps": true}}]');
INSERT INTO "local_games" VALUES('f693cabe03d4a57fcbe421605ccd4ba6','{"format": "boardwidget-match", "version": 1, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": null, "blue": "Level 1, then Human"}, "move_limit": null, "moves": ["a1", "b2", "a1", "a2"], "ending": null}','[{"kind": "person", "name": null}, {"kind": "person", "name": null}]');
INSERT INTO "local_games" VALUES('e1f9b584c10b02b1ee1d92a08bfb84f7','{"format": "boardwidget-match", "version": 1, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": null, "blue": "Level 1, then Level 2"}, "move_limit": null, "moves": ["a1", "b2", "a1", "b2"], "ending": null}','[{"kind": "person", "name": null}, {"kind": "level", "level": "level 2", "options": {"seconds": null, "nodes": null, "seed": 1, "lines": 1, "traps": true}}]');
INSERT INTO "local_games" VALUES('56b0d05ef074f9ea9e7957fb558ca97e','{"format": "boardwidget-match", "version": 1, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": null, "blue": "Zo\u00eb"}, "move_limit": null, "moves": ["a1", "a2"], "ending": null}','[{"kind": "person", "name": null}, {"kind": "person", "name": "Zo\u00eb"}]');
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
	PRIMARY KEY (room, round)
)
 WITHOUT ROWID

;
INSERT INTO "matches" VALUES('56b0d05ef074f9ea9e7957fb558ca97e',0,1.79872548061282825464e+09,'','','Oustwit',NULL,'Zoë',2,'Red to move.',0,'*','red','blue','person','person',NULL);
INSERT INTO "matches" VALUES('821a679a80207ad077b4ff17dab5e8fe',0,1.79872547982151174549e+09,'','','Oustwit','Ada','Level 3',2,'Blue wins: Red resigned.',1,'0-1','red','blue','person','program','Level 3');
INSERT INTO "matches" VALUES('e1f9b584c10b02b1ee1d92a08bfb84f7',0,1.7987254805649516582e+09,'','','Oustwit',NULL,'Level 1, then Level 2',4,'Red to move.',0,'*','red','blue','person','program',NULL);
INSERT INTO "matches" VALUES('f693cabe03d4a57fcbe421605ccd4ba6',0,1.79872548050806117057e+09,'','','Oustwit',NULL,'Level 1, then Human',4,'Red to move.',0,'*','red','blue','person','person',NULL);
CREATE TABLE settings (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
COMMIT;
