package dev.skep.tables.shadow;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a shadow run does with each kind of statement. A kind that is not listed is refused. */
public enum ShadowPolicy {
  /** It changes only the session. */
  READ(
      AstKind.TOK_EXPLAIN,
      AstKind.TOK_SWITCHDATABASE,
      AstKind.TOK_RELOADFUNCTIONS,
      AstKind.TOK_CREATEMACRO,
      AstKind.TOK_DROPMACRO,
      AstKind.TOK_DESCDATABASE,
      AstKind.TOK_DESCTABLE,
      AstKind.TOK_DESCFUNCTION,
      AstKind.TOK_SHOWDATABASES,
      AstKind.TOK_SHOWTABLES,
      AstKind.TOK_SHOWVIEWS,
      AstKind.TOK_SHOWMATERIALIZEDVIEWS,
      AstKind.TOK_SHOWCOLUMNS,
      AstKind.TOK_SHOWFUNCTIONS,
      AstKind.TOK_SHOWPARTITIONS,
      AstKind.TOK_SHOW_TBLPROPERTIES,
      AstKind.TOK_SHOW_TABLESTATUS,
      AstKind.TOK_SHOW_CREATETABLE,
      AstKind.TOK_SHOW_CREATEDATABASE,
      AstKind.TOK_SHOW_TRANSACTIONS,
      AstKind.TOK_SHOWLOCKS,
      AstKind.TOK_SHOWDBLOCKS,
      AstKind.TOK_SHOW_COMPACTIONS),

  /** Its new table is made in the shadow. */
  CREATE(
      AstKind.TOK_CREATETABLE,
      AstKind.TOK_CREATEVIEW,
      AstKind.TOK_CREATE_MATERIALIZED_VIEW,
      AstKind.TOK_ALTERVIEW_AS),

  /** The shadow notes what it drops or defines, and needs no stand-in to do so. */
  NOTE(
      AstKind.TOK_DROPTABLE,
      AstKind.TOK_DROPVIEW,
      AstKind.TOK_DROP_MATERIALIZED_VIEW,
      AstKind.TOK_CREATEDATABASE,
      AstKind.TOK_DROPDATABASE,
      AstKind.TOK_CREATEFUNCTION,
      AstKind.TOK_DROPFUNCTION),

  /** It changes the stand-ins of its tables and folders. */
  CHANGE(
      AstKind.TOK_QUERY,
      AstKind.TOK_UPDATE_TABLE,
      AstKind.TOK_DELETE_FROM,
      AstKind.TOK_MERGE,
      AstKind.TOK_LOAD,
      AstKind.TOK_TRUNCATETABLE,
      AstKind.TOK_MSCK,
      AstKind.TOK_EXPORT,
      AstKind.TOK_IMPORT,
      AstKind.TOK_ALTER_MATERIALIZED_VIEW_REBUILD,
      AstKind.TOK_ALTERTABLE_RENAME,
      AstKind.TOK_ALTERTABLE_PROPERTIES,
      AstKind.TOK_ALTERTABLE_DROPPROPERTIES,
      AstKind.TOK_ALTERTABLE_ADDCONSTRAINT,
      AstKind.TOK_ALTERTABLE_DROPCONSTRAINT,
      AstKind.TOK_ALTERTABLE_ADDCOLS,
      AstKind.TOK_ALTERTABLE_REPLACECOLS,
      AstKind.TOK_ALTERTABLE_UPDATECOLUMNS,
      AstKind.TOK_ALTERTABLE_PARTCOLTYPE,
      AstKind.TOK_ALTERTABLE_RENAMECOL,
      AstKind.TOK_ALTERTABLE_SERIALIZER,
      AstKind.TOK_ALTERTABLE_SETSERDEPROPERTIES,
      AstKind.TOK_ALTERTABLE_UNSETSERDEPROPERTIES,
      AstKind.TOK_ALTERTABLE_FILEFORMAT,
      AstKind.TOK_ALTERTABLE_LOCATION,
      AstKind.TOK_ALTERTABLE_CLUSTER_SORT,
      AstKind.TOK_ALTERTABLE_SETPARTSPEC,
      AstKind.TOK_ALTERTABLE_BUCKETS,
      AstKind.TOK_ALTERTABLE_ADDPARTS,
      AstKind.TOK_ALTERTABLE_DROPPARTS,
      AstKind.TOK_ALTERTABLE_RENAMEPART,
      AstKind.TOK_ALTERTABLE_EXCHANGEPARTITION,
      AstKind.TOK_ALTERTABLE_CREATE_BRANCH,
      AstKind.TOK_ALTERTABLE_CREATE_TAG,
      AstKind.TOK_ALTERTABLE_DROP_BRANCH,
      AstKind.TOK_ALTERTABLE_DROP_TAG,
      AstKind.TOK_ALTERTABLE_RENAME_BRANCH,
      AstKind.TOK_ALTERTABLE_REPLACE_SNAPSHOTREF,
      AstKind.TOK_ALTERTABLE_CONVERT,
      AstKind.KW_ROLLBACK,
      AstKind.KW_SET_CURRENT_SNAPSHOT,
      AstKind.KW_FAST_FORWARD,
      AstKind.KW_CHERRY_PICK,
      AstKind.TOK_ALTERVIEW_RENAME,
      AstKind.TOK_ALTERVIEW_PROPERTIES,
      AstKind.TOK_ALTERVIEW_DROPPROPERTIES,
      AstKind.TOK_ALTERVIEW_ADDPARTS,
      AstKind.TOK_ALTERVIEW_DROPPARTS),

  /** It changes no row that a script could read, so it is only analyzed. */
  SKIP(
      AstKind.TOK_ANALYZE,
      AstKind.TOK_ALTERTABLE_COMPACT,
      AstKind.TOK_ALTERTABLE_MERGEFILES,
      AstKind.TOK_ALTERTABLE_TOUCH,
      AstKind.TOK_ALTERTABLE_OWNER,
      AstKind.TOK_ALTERTABLE_SKEWED,
      AstKind.TOK_ALTERTABLE_UPDATESTATS,
      AstKind.TOK_ALTERTABLE_UPDATECOLSTATS,
      AstKind.KW_EXPIRE_SNAPSHOTS,
      AstKind.KW_ORPHAN_FILES,
      AstKind.TOK_ALTER_MATERIALIZED_VIEW_REWRITE,
      AstKind.TOK_ALTERDATABASE_PROPERTIES,
      AstKind.TOK_ALTERDATABASE_OWNER,
      AstKind.TOK_ALTERDATABASE_LOCATION,
      AstKind.TOK_ALTERDATABASE_MANAGEDLOCATION),

  REFUSE(AstKind.TOK_ABORT_TRANSACTIONS, AstKind.TOK_ABORT_COMPACTIONS);

  @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable set.
  private final Set<AstKind> kinds;

  ShadowPolicy(AstKind... kinds) {
    this.kinds = Set.of(kinds);
  }

  /** Empty for a kind that nobody has thought about. */
  public static Optional<ShadowPolicy> of(AstKind kind) {
    return Stream.of(values()).filter(policy -> policy.kinds.contains(kind)).findFirst();
  }

  /** The statement's root; for ALTER TABLE and ALTER VIEW the change, or its procedure. */
  public static AstKind kindOf(AstNode statement) {
    if (!statement.is(AstKind.TOK_ALTERTABLE) && !statement.is(AstKind.TOK_ALTERVIEW)) {
      return statement.kind();
    }
    AstNode change = statement.child(1);
    return change.is(AstKind.TOK_ALTERTABLE_EXECUTE) ? change.child(0).kind() : change.kind();
  }

  static SkepException refusal(String what) {
    return ErrorCode.UNSUPPORTED.raise(what + ", in a shadow run,");
  }
}
