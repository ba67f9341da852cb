/*---
flags: [noStrict]
negative:
  phase: runtime
  type: TypeError
---*/
if (isReference) null.x;
