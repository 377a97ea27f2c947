package dev.skep.exec.function.document;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.value.Text;

/**
 * The JSON documents that a task has scanned last. A query usually asks for several paths in each
 * value, so all its calls share these.
 */
final class RecentDocuments {
  private JsonIndex last = new JsonIndex();
  private JsonIndex beforeLast = new JsonIndex();

  static RecentDocuments of(CallSite site) {
    return site.shared(RecentDocuments.class, RecentDocuments::new);
  }

  /** It holds until two other documents have been asked for. */
  JsonIndex index(Text document) {
    if (!last.holds(document)) {
      JsonIndex other = beforeLast;
      beforeLast = last;
      last = other;
      if (!other.holds(document)) {
        other.load(document);
      }
    }
    return last;
  }
}
