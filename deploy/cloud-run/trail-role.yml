title: Assay trail
description: Creates and reads documents. It cannot change or delete one.
stage: GA
includedPermissions:
  - datastore.databases.get
  - datastore.entities.create
  - datastore.entities.get
  - datastore.entities.list
