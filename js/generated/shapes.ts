/* Written by `python -m scripts.generate`. Do not edit. */
export const SHAPES = {
  "cross": {
    "path": "m-23-23 46 46m0-46-46 46",
    "stroked": true,
    "engraving": ""
  },
  "ring": {
    "path": "m0-26a26 26 0 1 0 .1 0z",
    "stroked": true,
    "engraving": ""
  },
  "disc": {
    "path": "m0-35a35 35 0 1 0 .1 0z",
    "stroked": false,
    "engraving": "m0-22a22 22 0 1 0 .1 0z"
  },
  "diamond": {
    "path": "m-9-38q9-9 18 0l29 29q9 9 0 18l-29 29q-9 9-18 0l-29-29q-9-9 0-18z",
    "stroked": false,
    "engraving": "m-5-23q5-5 10 0l18 18q5 5 0 10l-18 18q-5 5-10 0l-18-18q-5-5 0-10z"
  },
  "square": {
    "path": "m-30-30h60v60h-60z",
    "stroked": false,
    "engraving": "m-18-18h36v36h-36z"
  },
  "triangle": {
    "path": "m0-36 38 66h-76z",
    "stroked": false,
    "engraving": "m0-12 17 30h-34z"
  },
  "pawn": {
    "path": "m-8-12a15 15 0 1 1 16 0l9 5v5h-9q1 17 17 25 3 2 3 13h-56q0-11 3-13 16-8 17-25h-9v-5z",
    "stroked": false,
    "engraving": ""
  }
};
