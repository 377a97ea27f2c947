package dev.skep.tables.commit;

import dev.skep.semantic.catalog.CatalogChange;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a commit does, as the journal keeps it.
 *
 * @param resources what the statement had locked; nobody may use them while the plan is unfinished
 * @param replaced the directories from which all visible entries are set aside
 * @param catalogEdit what to tell the catalog once the files are in place; may be empty
 * @param catalogBefore what the catalog held of all that the edit touches; null in format 1
 */
record CommitPlan(
    Set<String> resources,
    List<FileChange> changes,
    Set<String> replaced,
    List<CatalogChange> catalogEdit,
    @Nullable List<CatalogChange> catalogBefore) {

  List<FileChange> changes(FileChange.Action action) {
    return changes.stream().filter(change -> change.action() == action).toList();
  }
}
