/*---
description: x
---*/
process.kill(process.pid, "SIGSEGV");
