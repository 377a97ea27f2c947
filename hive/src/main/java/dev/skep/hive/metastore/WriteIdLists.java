package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.ValidReadTxnList;
import org.apache.hadoop.hive.metastore.api.GetOpenTxnsResponse;
import org.apache.hadoop.hive.metastore.api.GetValidWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.TableValidWriteIds;
import org.apache.thrift.TException;

/** Asks for the open transactions once, and then for what that means for each table. */
final class WriteIdLists {
  private WriteIdLists() {}

  static Map<TableName, ValidWriteIds> of(Client client, Set<TableName> tables) throws TException {
    if (client.isVersion2()) {
      throw ErrorCode.UNSUPPORTED.raise("a transactional table in a Metastore 2");
    }
    GetOpenTxnsResponse transactions = client.thrift().get_open_txns();
    List<TableName> names = List.copyOf(tables);
    List<TableValidWriteIds> lists = ask(client, names, transactions);
    List<Long> aborted = aborted(transactions);
    Map<TableName, ValidWriteIds> snapshots = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      TableValidWriteIds list = lists.get(i);
      snapshots.put(
          names.get(i),
          new ValidWriteIds(
                  list.getWriteIdHighWaterMark(),
                  invalid(list, false),
                  invalid(list, true),
                  transactions.getTxn_high_water_mark(),
                  transactions.getOpen_txns())
              .withAbortedTransactions(aborted));
    }
    return snapshots;
  }

  /**
   * With metastore.txn.use.minhistorywriteid, Hive's cleaner spares only what readers have said
   * that they need. Without it the Metastore passes this call over.
   */
  static void register(Client client, long transaction, Map<TableName, ValidWriteIds> snapshots)
      throws TException {
    Map<String, Long> firstUnseen = new HashMap<>();
    snapshots.forEach(
        (table, ids) -> firstUnseen.put(table.toString(), ids.forCompaction().highWatermark() + 1));
    client.since(
        4,
        each -> {
          each.thrift().add_write_ids_to_min_history(transaction, firstUnseen);
          return true;
        },
        each -> false);
  }

  /** The Metastore counts these among the open ones. */
  static List<Long> aborted(GetOpenTxnsResponse transactions) {
    return BitSet.valueOf(transactions.getAbortedBits()).stream()
        .mapToObj(transactions.getOpen_txns()::get)
        .toList();
  }

  private static List<TableValidWriteIds> ask(
      Client client, List<TableName> tables, GetOpenTxnsResponse transactions) throws TException {
    GetValidWriteIdsRequest request =
        new GetValidWriteIdsRequest(tables.stream().map(TableName::toString).toList());
    request.setValidTxnList(
        new ValidReadTxnList(
                transactions.getOpen_txns().stream().mapToLong(id -> id).toArray(),
                BitSet.valueOf(transactions.getAbortedBits()),
                transactions.getTxn_high_water_mark(),
                transactions.isSetMin_open_txn() ? transactions.getMin_open_txn() : Long.MAX_VALUE)
            .writeToString());
    return client.thrift().get_valid_write_ids(request).getTblValidWriteIds();
  }

  private static List<Long> invalid(TableValidWriteIds list, boolean aborted) {
    BitSet abortedBits = BitSet.valueOf(list.getAbortedBits());
    return IntStream.range(0, list.getInvalidWriteIdsSize())
        .filter(i -> abortedBits.get(i) == aborted)
        .mapToObj(list.getInvalidWriteIds()::get)
        .toList();
  }
}
