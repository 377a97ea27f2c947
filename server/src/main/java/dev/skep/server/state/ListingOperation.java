package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.session.Failures;
import dev.skep.session.ResultHeader;
import dev.skep.session.client.CatalogListings;
import dev.skep.session.client.Listing;
import dev.skep.session.client.StatementStatus;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A question about the catalog. The client gets its handle only once it is answered. */
final class ListingOperation extends RemoteOperation {
  private final Function<CatalogListings, Listing> question;
  private volatile @Nullable ResultHeader header;
  private volatile @Nullable ResultCursor cursor;
  private volatile @Nullable SkepException failure;

  ListingOperation(RemoteSession owner, Function<CatalogListings, Listing> question) {
    super(owner);
    this.question = question;
  }

  @Override
  void run() {
    try {
      Listing answer = question.apply(new CatalogListings(owner.session));
      header = new ResultHeader(answer.columns(), owner.session.settings(), false);
      cursor = ResultCursor.of(answer.rows());
    } catch (RuntimeException | Error e) {
      failure = Failures.explain(e);
    }
  }

  @Override
  void stop() {
    stop(ErrorCode.CANCELLED.raise());
  }

  @Override
  void stop(SkepException why) {
    if (owner.context.queue().withdraw(this)) {
      failure = why;
      ended.complete(System.currentTimeMillis());
    }
  }

  @Override
  void giveWay() {}

  @Override
  void close() {
    stop();
    ended.join();
  }

  @Override
  ResultCursor cursor() {
    return Objects.requireNonNull(cursor);
  }

  @Override
  long heldBytes() {
    return super.heldBytes() + (cursor == null ? 0 : cursor.heldBytes());
  }

  @Override
  public StatementStatus status(Duration patience) {
    return StatementStatus.FINISHED;
  }

  @Override
  public Optional<SkepException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public Optional<ResultHeader> header() {
    return Optional.ofNullable(header);
  }

  @Override
  public boolean hasResultSet() {
    return true;
  }

  @Override
  public long updateCount() {
    return -1;
  }
}
