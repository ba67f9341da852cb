/*---
description: x
---*/
assert.sameValue(isReference || !(function () { return this === undefined; })(), true);
