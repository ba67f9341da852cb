/*---
features: [Temporal]
---*/
throw 1;
