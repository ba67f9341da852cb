package dev.specsweep.limits;

/** A user and group for runs to change to. Only root can. */
public record Account(int uid, int gid) {}
