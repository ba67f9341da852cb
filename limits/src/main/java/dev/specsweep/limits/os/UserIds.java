package dev.specsweep.limits.os;

/** A user and group for runs to change to. Only root can. */
public record UserIds(int uid, int gid) {}
