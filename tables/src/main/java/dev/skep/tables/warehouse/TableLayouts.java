package dev.skep.tables.warehouse;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.directory.DirectoryLayout;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.layout.TableLayout;
import dev.skep.tables.layout.TableWriter;

/** The layouts of one statement. Only here is it decided which one a table has. */
public final class TableLayouts {
  private final DirectoryLayout directories;

  public TableLayouts(Catalog catalog, Settings settings) {
    this.directories = new DirectoryLayout(catalog, settings);
  }

  /** The catalogs refuse tables of any layout that is not known here. */
  public TableLayout of(Table table) {
    return directories;
  }

  public RowArrangement arrangement(Target.Stored target) {
    return target instanceof Target.IntoTable into
        ? of(into.table()).arrangement(into)
        : RowArrangement.ANY;
  }

  TableWriter writer(Target.Stored target, int id, FilePlan files) {
    return target instanceof Target.IntoTable into
        ? of(into.table()).writer(into, id, files)
        : directories.writer((Target.IntoDirectory) target, id, files);
  }
}
