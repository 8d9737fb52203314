-- The steps below were chosen for these very rows, so stop if they have changed.
DECLARE _ap_unchanged CURSOR FOR
SELECT CAST(:message || left(fingerprint, 0) AS INTEGER) FROM :fingerprint AS now
WHERE fingerprint <> :expected;
MOVE _ap_unchanged;
CLOSE _ap_unchanged
