# What find_package(osgserial) finds when a sample is built as part of this project, where the target already exists.
