package dev.skep.tables.layout;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import java.util.function.UnaryOperator;

/** Stands between all of a session's statements and the layouts of their tables. */
public interface LayoutOverlay {
  LayoutOverlay NONE = (catalog, settings) -> UnaryOperator.identity();

  /** Gives what one statement is to use in the place of each layout. */
  UnaryOperator<TableLayout> forStatement(Catalog catalog, Settings settings);
}
