/** One sweep on several machines: the split, the merge, and a job array on Slurm. */
@NullMarked
package dev.specsweep.sweep.command.shard;

import org.jspecify.annotations.NullMarked;
