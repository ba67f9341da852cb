package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Formats;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A config, read and checked, and its suite's format. */
public record Project(Caller caller, SweepConfig config, Format format) {
  public static Project of(Caller caller, ConfigFile file) {
    SweepConfig config = SweepTables.read(file);
    return new Project(caller, config, Formats.of(config));
  }

  public RecordFolder record() {
    return config.file().record();
  }

  /** The sides that a sweep runs. */
  public Set<Side> sides() {
    Set<Side> sides = EnumSet.copyOf(config.interpreters().keySet());
    sides.removeIf(side -> !format.runs(side));
    return sides;
  }

  /** The one spec that an argument names. */
  public Selection selectOne(String argument) {
    Selection selection = select(List.of(argument));
    if (selection.specs().size() > 1) {
      throw new Fault(
          "\""
              + Escapes.escape(argument)
              + "\" selects "
              + selection.specs().size()
              + " specs; name one, such as "
              + Escapes.escape(selection.specs().get(0)));
    }
    return selection;
  }

  /** The specs that paths and globs select; all of them if there are none. */
  public Selection select(List<String> arguments) {
    return Selection.of(
        config, path -> config.suite().selects(path) && format.isSpec(path), arguments, caller);
  }
}
