/*---
description: x
---*/
assert.sameValue((function () { return this === undefined; })(), true);
