/*---
description: x
---*/
assert.sameValue(1, 1);
