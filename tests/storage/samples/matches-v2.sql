BEGIN TRANSACTION;
CREATE TABLE boardwidget (
	format TEXT NOT NULL,
	version INTEGER NOT NULL,
	identity TEXT NOT NULL,
	PRIMARY KEY (format)
);
INSERT INTO "boardwidget" VALUES('matches',2,'040cb6fb9c4142c99ab7e9753a0e9ec2');
CREATE TABLE entries (
	room TEXT NOT NULL,
	seq INTEGER NOT NULL,
	entry TEXT NOT NULL,
	PRIMARY KEY (room, seq)
)
 WITHOUT ROWID

;
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',0,'{"type":"open","id":"6880","match":{"format":"boardwidget-match","version":1,"game":{"name":"oustwit","options":{"size":6,"pieces":8,"double_win":"mover"}},"start":{"pieces":{"red":[],"blue":[]},"turn":"red"},"players":{"red":null,"blue":null},"move_limit":null,"moves":[],"ending":null}}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',1,'{"type":"sit","seat":0,"name":"host","proof":"5796f42cba1733aefee62e0378cb63b9"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',2,'{"type":"sit","seat":1,"name":"stranger","proof":"42101839a450b757df74da2a7cc6af78"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',3,'{"type":"free","ref":"f772711c29b14f37"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',4,'{"type":"sit","seat":1,"name":"guest","proof":"9184f5987b2ed2d29983ec93ef5e7568"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',5,'{"type":"move","seat":0,"move":"a1","ref":"de820c98981751f1"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',6,'{"type":"offer","seat":0,"what":"undo","ref":"1bceec8ed61bafd6"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',7,'{"type":"decline","seat":1,"ref":"55d165d4037d5c29"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',8,'{"type":"offer","seat":0,"what":"undo","ref":"00c65377d8c8d134"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',9,'{"type":"undo","ply":0,"ref":"b5909d7e7e314124"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',10,'{"type":"move","seat":0,"move":"c3","ref":"20b65283e4b36e1d"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',11,'{"type":"player","seat":1,"name":"guest","program":"bot","ref":"57b2218676f1b6f8"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',12,'{"type":"move","seat":1,"move":"d4","ref":"28fb38ebc4fd459c"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',13,'{"type":"forfeit","seat":0,"ref":"7c50f88e7274709b"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',14,'{"type":"player","seat":1,"name":"guest","program":null,"ref":"d6e13aa205647eb7"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',15,'{"type":"offer","seat":0,"what":"rematch","ref":"39465b8cb8d8b9bd"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',16,'{"type":"rematch","ref":"5c54abcd5d2a041e"}');
INSERT INTO "entries" VALUES('be0ecadc2d0de038a7406a2d1dc14894',17,'{"type":"move","seat":1,"move":"b2","ref":"455b862b32b03b7e"}');
CREATE TABLE local_games (
	room TEXT NOT NULL, 
	"match" TEXT NOT NULL, 
	seats TEXT NOT NULL, 
	PRIMARY KEY (room)
);
INSERT INTO "local_games" VALUES('beb019f4b17b8a81a0cd2be651e36821','{"format": "boardwidget-match", "version": 1, "game": {"name": "oustwit", "options": {"size": 6, "pieces": 8, "double_win": "mover"}}, "start": {"pieces": {"red": [], "blue": []}, "turn": "red"}, "players": {"red": "Level 2", "blue": null}, "move_limit": null, "moves": ["c4", "a1", "b2"], "ending": null}','[{"kind": "level", "level": "level 2", "options": {"seconds": null, "nodes": null, "seed": 1, "lines": 1, "traps": true}}, {"kind": "person", "name": null}]');
INSERT INTO "local_games" VALUES('85879834a9361aed55ead411f7ccd155','{"format": "boardwidget-match", "version": 1, "game": {"name": "tictactoe", "options": {"mark_limit": 6, "on_full": "clear"}}, "start": {"pieces": {"x": [], "o": []}, "turn": "x"}, "players": {"x": null, "o": null}, "move_limit": null, "moves": ["a1", "b1", "a2", "b2", "a3"], "ending": {"winner": "x", "reason": "line"}}','[{"kind": "person", "name": null}, {"kind": "person", "name": null}]');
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
	finished BOOLEAN NOT NULL, score TEXT, first_side TEXT, second_side TEXT, first_seat TEXT, second_seat TEXT, level TEXT,
	PRIMARY KEY (room, round)
)
 WITHOUT ROWID

;
INSERT INTO "matches" VALUES('85879834a9361aed55ead411f7ccd155',0,1.79836527829228138924e+09,'','','Tic-tac-toe',NULL,NULL,5,'X wins: three in a line.',1,'1-0','x','o','person','person',NULL);
INSERT INTO "matches" VALUES('be0ecadc2d0de038a7406a2d1dc14894',0,1.79823024541864967345e+09,'6880-be0ecadc','local','Oustwit','host','guest (program: bot)',2,'Blue wins: Red forfeited.',1,'0-1','red','blue','5796f42cba1733aefee62e0378cb63b9','9184f5987b2ed2d29983ec93ef5e7568',NULL);
INSERT INTO "matches" VALUES('be0ecadc2d0de038a7406a2d1dc14894',1,1.79823024545671319961e+09,'6880-be0ecadc','local','Oustwit','guest','host',1,'Blue to move.',0,'*','red','blue','9184f5987b2ed2d29983ec93ef5e7568','5796f42cba1733aefee62e0378cb63b9',NULL);
INSERT INTO "matches" VALUES('beb019f4b17b8a81a0cd2be651e36821',0,1.79836527830664229393e+09,'','','Oustwit','Level 2',NULL,3,'Blue to move.',0,'*','red','blue','program','person','Level 2');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
COMMIT;
