#!/bin/sh
# Makes the indexes that the trail's queries need. Arguments go to gcloud, such as --project and --database.
set -eu

# A feed is ordered by `written`, and may be narrowed by repository, by type or by both.
for fields in "repository written" "type written" "repository type written"; do
  configs=
  for field in $fields; do configs="$configs --field-config=field-path=$field,order=ascending"; done
  # shellcheck disable=SC2086 # One argument for each field.
  gcloud firestore indexes composite create --collection-group=events $configs --async "$@"
done

# No query reads these, and an index on each would slow every write.
for field in events/body events/bodyBlob events/position blobs/bytes blobs/parts; do
  gcloud firestore indexes fields update "${field#*/}" --collection-group="${field%/*}" --disable-indexes --async "$@"
done
