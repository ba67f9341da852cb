package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.exec.Job;
import java.util.List;

/** One subject's jobs, and who is told of them. */
public record Lane(Scheduler scheduler, List<Job> jobs, Observer observer) {}
